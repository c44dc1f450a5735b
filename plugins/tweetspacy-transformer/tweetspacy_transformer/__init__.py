"""A fine-tuned Hugging Face encoder as a tweetspacy classifier. Torch loads on first use."""
