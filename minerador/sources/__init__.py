"""Where sites come from: lists, folders, archives and the crawler."""
