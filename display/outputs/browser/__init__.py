"""The painter: it turns views into pictures and frames, which a browser plays on a canvas."""
