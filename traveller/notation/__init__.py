"""Readers and writers for what people type. A reader raises `Refusal` and nothing else."""
