"""Games that are played from a file: their editions, uploads, and taking up another edition."""
