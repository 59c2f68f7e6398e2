"""CUDA graphs. A small network's step is hundreds of tiny kernels, and launching them takes longer than they do."""

import torch

from lifesent.methods.neural.networks.batch import Batch
from lifesent.methods.neural.networks.network import Network


class Graphs:
    """A recorded CUDA graph for each batch, which is possible because batches stay on the GPU."""

    def __init__(self, network: Network) -> None:
        self._network = network
        self._recorded: dict[Batch, torch.cuda.CUDAGraph | None] = {}
        self._stream = torch.cuda.Stream()
        # The graphs may share memory in any order, as each leaves nothing behind but its addition to the gradients.
        self._memory = torch.cuda.graph_pool_handle()

    def backward(self, batch: Batch) -> None:
        if batch not in self._recorded:
            # A plain first pass allocates the gradients and copies the batch's indices to the card.
            self._stream.wait_stream(torch.cuda.current_stream())
            with torch.cuda.stream(self._stream):
                self._network.loss(batch).backward()
            torch.cuda.current_stream().wait_stream(self._stream)
            self._recorded[batch] = None
            return
        graph = self._recorded[batch]
        if graph is None:
            graph = self._recorded[batch] = torch.cuda.CUDAGraph()
            with torch.cuda.graph(graph, pool=self._memory, stream=self._stream):
                self._network.loss(batch).backward()
        graph.replay()
