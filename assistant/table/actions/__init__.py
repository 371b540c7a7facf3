"""What each request does to the table."""
