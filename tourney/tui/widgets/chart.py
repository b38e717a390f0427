"""One of the charts that the command line prints, as a widget."""

from textual.events import Resize
from textual_plotext import PlotextPlot

from tourney.display.charts import Chart


class ChartView(PlotextPlot):
    def __init__(self, chart: Chart) -> None:
        super().__init__()
        self._chart = chart
        self.styles.height = chart.height

    def on_resize(self, event: Resize) -> None:
        self.plt.clear_data()
        self._chart.draw(self.plt, event.size.width)
        self.refresh()
