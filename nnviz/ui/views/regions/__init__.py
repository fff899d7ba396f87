"""A network's output all over a plane of inputs."""
