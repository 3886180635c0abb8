"""Our own implementation of the pipeline that TokenSqueezer publishes."""
