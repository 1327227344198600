"""What the HTTP API and the MCP server share: the questions with their limits, and the answers as pages."""
