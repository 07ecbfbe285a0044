"""What a shop charges for delivery, and where."""
