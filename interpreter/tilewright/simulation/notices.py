"""What the user is told while work goes on."""


class PassingNotice(str):
    """It explains a wait, and so is of no interest once the result is there."""
