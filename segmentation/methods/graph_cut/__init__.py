"""All pixels are decided together, and neighbours pay for different labels."""
