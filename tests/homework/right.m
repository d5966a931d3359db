% The bodies of a right solution in MATLAB's language. Each follows a line with its name.
%% histogram_pdf
  pdf = hist(values, linspace(0, 1, bins));
  if sigma > 0
    radius = floor(ceil(5 * sigma) / 2);
    pdf = conv(pdf, exp(-(-radius:radius) .^ 2 / (2 * sigma ^ 2)), 'same');
  end
  pdf = pdf / sum(pdf);
%% histogram_probability
  p = pdf(ceil(values * (numel(pdf) - 1) - 0.5) + 1);
%% estimate_mixture
  for k = 1:max(clusters)
    x = colours(clusters == k, :);
    phi(k) = size(x, 1) / size(colours, 1);
    mu(k, :) = mean(x, 1);
    sigma(:, :, k) = (x - mu(k, :))' * (x - mu(k, :)) / size(x, 1);
  end
%% mixture_density
  p = 0;
  for k = 1:numel(phi)
    x = colours - mu(k, :);
    s = sigma(:, :, k);
    p = p + phi(k) * exp(-sum((x / s) .* x, 2) / 2) / sqrt((2 * pi) ^ 3 * det(s));
  end
%% unary_costs
  q1 = -log(p1);
  q2 = -log(p2);
  q1(scribbles == 2) = Inf;
  q2(scribbles == 1) = Inf;
%% neighbour_pairs
  t = reshape(1:height * width, width, height)';
  join = @(a, b) [a(:), b(:)];
  pairs = [join(t(:, 1:end-1), t(:, 2:end)); join(t(1:end-1, :), t(2:end, :))];
  if neighbourhood == 8
    pairs = [pairs; join(t(1:end-1, 1:end-1), t(2:end, 2:end))];
    pairs = [pairs; join(t(1:end-1, 2:end), t(2:end, 1:end-1))];
  end
%% pair_costs
  colours = reshape(permute(image, [2 1 3]), [], 3);
  squares = sum((colours(pairs(:, 1), :) - colours(pairs(:, 2), :)) .^ 2, 2);
  [x, y] = ind2sub([size(image, 2), size(image, 1)], pairs);
  d = hypot(x(:, 1) - x(:, 2), y(:, 1) - y(:, 2));
  r = lambda1 + lambda2 ./ d .* exp(-squares / (2 * max(mean(squares), realmin)));
%% cut
  n = numel(q1);
  capacity = full(sparse(pairs(:, 1), pairs(:, 2), r, n + 2, n + 2));
  capacity(n + 1, 1:n) = q1 - min(q1, q2);
  capacity(n + 2, 1:n) = q2 - min(q1, q2);
  reached = source_side(capacity + capacity', n + 1, n + 2);
  mask = ~reached(1:n);
%% affinity_matrix
  [x, y] = ind2sub([size(image, 2), size(image, 1)], (1:numel(image))');
  grey = reshape(image', [], 1);
  W = exp(-((x - x') .^ 2 + (y - y') .^ 2) / (2 * sigma_distance ^ 2)) ...
    .* exp(-(grey - grey') .^ 2 / (2 * sigma_intensity ^ 2));
%% normalized_eigenvectors
  D = diag(sum(W, 2));
  [Y, values] = eig(D - W, D);
  [~, order] = sort(diag(values));
  Y = Y(:, order(1:k));
