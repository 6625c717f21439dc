"""Art that holds a show’s own title, pictures or words."""
