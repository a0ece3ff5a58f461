"""The same findings in each output format. Nothing here prints."""
