"""Grid mazes: their files, their generators and their fastest paths. This room needs numpy."""
