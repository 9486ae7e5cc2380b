"""PDF sheets. Each function in `printing` gathers what a viewer may see, and the other modules lay it out."""
