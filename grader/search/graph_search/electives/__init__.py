"""The searches that other courses add. Nothing here is imported until a case asks for it."""
