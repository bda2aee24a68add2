"""One shape at two heights is two signs, such as a comma and an apostrophe."""

# Ems above the baseline, beyond which a shape's foot no longer stands on it.
RAISED = 0.15


def key_at_height(key: str, is_raised: bool) -> str:
    """For a shape whose file doesn't say where its baseline is."""
    from clearcopy.pdf.contours import key_of

    return key and key_of((key, int(is_raised)))
