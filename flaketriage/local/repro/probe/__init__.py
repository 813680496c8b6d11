"""Two modules that are copied into the project's own Python, 3.9 or later, where flaketriage need not be installed.

They import only the standard library and pytest. They read their plan from the JSON file that `FLAKETRIAGE_PLAN` names,
and add what they see to the journal that the plan names, one JSON list on each line.
"""
