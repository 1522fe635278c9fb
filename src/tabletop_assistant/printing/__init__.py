"""Pages and PDF, painted with Qt."""
