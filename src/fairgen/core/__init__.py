"""What a plugin is made of: boards, rules, samplers, scenes and formats. It names no kind of puzzle."""
