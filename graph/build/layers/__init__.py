"""How a graph follows from the sources that its store keeps, with the user's own rules as the top layer."""
