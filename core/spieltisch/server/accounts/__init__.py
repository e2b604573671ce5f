"""Who people are, how they prove it, and how a message reaches them."""
