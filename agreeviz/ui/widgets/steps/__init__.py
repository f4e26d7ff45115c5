"""Making a lesson's step from what is on screen."""
