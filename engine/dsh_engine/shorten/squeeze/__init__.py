"""Our own implementation of the pipeline that TokenSqueezer publishes. Start at `pipeline.squeeze`."""
