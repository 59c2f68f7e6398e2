"""The work of the pipeline's stages, from folders to folders. Nothing here imports DVC or reads params.yaml."""
