"""From files to arrays: pictures, patterns and recipes."""
