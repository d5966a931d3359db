function write_answers()
% Runs your functions on the checker's inputs, and writes what they return to answers.mat.
% Upload that file on the Homework page for feedback, and hand it in. Do not change this file.
  exercises = homework_inputs();
  entries = {};
  numbers = [];
  for e = 1:size(exercises, 1)
    [name, output_count, cases] = exercises{e, :};
    status = 'answered';
    for c = 1:numel(cases)
      [outputs, problem] = run_case(name, output_count, cases{c});
      shapes = cell(size(outputs));
      for o = 1:numel(outputs)
        shapes{o} = regexprep(mat2str(size(outputs{o})), ' ', ',');
        numbers = [numbers; outputs{o}(:)]; %#ok<AGROW>
      end
      entries{end + 1} = sprintf('{"name":"%s","problem":"%s","shapes":[%s]}', ...
        name, problem, strjoin(shapes, ',')); %#ok<AGROW>
      if ~isempty(problem) && strcmp(status, 'answered')
        status = problem;
      end
    end
    fprintf('%-24s %s\n', name, status);
  end
  contents = sprintf('{"version":1,"answers":[%s]}', strjoin(entries, ',')); %#ok<NASGU>
  save('answers.mat', 'contents', 'numbers', '-v4');
  fprintf('Wrote answers.mat. Upload it on the Homework page to see what is right.\n');
end

function [outputs, problem] = run_case(name, output_count, inputs)
  outputs = cell(1, output_count);
  problem = '';
  try
    [outputs{:}] = feval(name, inputs{:});
    for o = 1:output_count
      value = full(double(outputs{o}));
      if numel(value) > 10000
        error('It returns far too many numbers');
      elseif any(abs(imag(value(:))) > 1e-9)
        error('It returns complex numbers');
      end
      % The checker counts pixels from 0.
      outputs{o} = real(value) - strcmp(name, 'neighbour_pairs');
    end
  catch failure
    outputs = {};
    if strcmp(failure.identifier, 'homework:notDone')
      problem = 'Not done yet.';
    else
      problem = ['Your function failed: ' failure.message '.'];
      frames = failure.stack(strcmp({failure.stack.name}, name));
      if ~isempty(frames)
        problem = sprintf('%s It came from line %d.', problem, frames(1).line);
      end
      problem(problem < ' ' | problem > '~' | problem == '"' | problem == '\') = ' ';
    end
  end
end
