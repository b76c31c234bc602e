"""What an edition keeps of the full course, and our text fitted to that."""
