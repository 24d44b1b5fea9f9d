"""What is known without a corpus. The facts of each language are in its own TOML file, which `facts` reads."""
