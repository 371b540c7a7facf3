"""What hearing, speaking and the microphone share: devices, formats and settings."""
