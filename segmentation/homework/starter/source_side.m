function reached = source_side(capacity, source, sink)
% A minimum cut between two nodes of a small graph, by shortest augmenting paths.
%
% capacity(a, b) is the capacity of the edge from node a to node b. None may be negative. Inf is
% allowed, as long as some cut is finite. reached(a) is true if node a stays joined to the source.
  if any(capacity(:) < 0) || any(isnan(capacity(:)))
    error('A capacity is negative or NaN');
  end
  while true
    parent = zeros(size(capacity, 1), 1);
    parent(source) = source;
    queue = source;
    while ~isempty(queue) && ~parent(sink)
      next = find(capacity(queue(1), :) > 1e-12 & ~parent');
      parent(next) = queue(1);
      queue = [queue(2:end), next];
    end
    if ~parent(sink)
      reached = parent > 0;
      return
    end
    route = sink;
    while route(1) ~= source
      route = [parent(route(1)), route]; %#ok<AGROW>
    end
    forward = sub2ind(size(capacity), route(1:end - 1), route(2:end));
    backward = sub2ind(size(capacity), route(2:end), route(1:end - 1));
    flow = min(capacity(forward));
    if isinf(flow)
      error('Every cut is infinite');
    end
    capacity(forward) = capacity(forward) - flow;
    capacity(backward) = capacity(backward) + flow;
  end
end
