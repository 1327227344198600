"""What a term entails, and the members of a type."""
