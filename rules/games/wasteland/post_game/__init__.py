"""What follows a battle."""
