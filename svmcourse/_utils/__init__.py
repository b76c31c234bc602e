"""What several subpackages share. It imports nothing else of ours."""
