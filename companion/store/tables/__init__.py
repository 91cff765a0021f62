"""Games to and from their rows. The caller holds the connection and the transaction."""
