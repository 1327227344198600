"""What a corpus says of words."""
