"""What the package ships: how it is built and measured."""
