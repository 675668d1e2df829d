"""The built-in kinds. Each is an ordinary plugin, which imports only public modules."""
