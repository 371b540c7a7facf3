"""What the readers of several subjects share. It reads no request of its own."""
