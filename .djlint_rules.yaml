- rule:
    name: L001
    message: A line of over 160 characters. Give it a macro, or an attribute a line.
    flags: re.M
    patterns:
      - ^.{161,}$
