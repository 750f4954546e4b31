"""What every layer uses: errors, notices, rows of data, layouts, trees, scripts and caches."""
