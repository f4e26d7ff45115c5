"""The Problem set page."""
