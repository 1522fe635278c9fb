"""The forces list, with each unit's markers."""
