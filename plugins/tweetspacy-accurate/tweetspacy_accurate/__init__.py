"""A small transformer for all of tweetspacy's learned heads, on ONNX Runtime."""
