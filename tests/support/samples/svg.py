ARGUMENTS = {"ddz.svg.position": {"labels": ["me", "you"]}}
