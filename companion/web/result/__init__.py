"""What follows a result: the evening's standings, the chart, and Share."""
