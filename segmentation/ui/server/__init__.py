"""What runs around the pages: start-up, routes and the checks on who may connect."""
