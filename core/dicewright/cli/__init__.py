"""The command line. Its flags and JSON are public; these modules are not."""
