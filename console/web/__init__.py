"""What every page and route shares: keys, limits, errors and the API's description."""
