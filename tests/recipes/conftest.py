collect_ignore = ["orchard"]  # the toy project whose failures are the sample history
