# Prints, as a truth (see truth.go), which methods a run of the tests calls from which lines.
# Usage, in the repository: ruby calls.rb GLOB
require 'json'
require 'set'

root = "#{Dir.pwd}/"
report = $stdout.dup
$stdout.reopen(File::NULL)
methods = {}                                            # by file, line and name
receivers = Hash.new { |all, key| all[key] = Set.new }  # the ancestors of what a line has called a name on
lines = Hash.new { |all, path| all[path] = File.readlines(path, encoding: 'BINARY') }
seen = Hash.new { |all, key| all[key] = Set.new }
class_of = Kernel.instance_method(:class)

trace = TracePoint.new(:call) do |call|
  next unless call.path.start_with?(root)

  from, name = caller_locations(2, 1).first, call.method_id.to_s
  self_class = Module === call.self ? call.self.singleton_class : class_of.bind_call(call.self)
  next unless from&.path&.start_with?(root) && seen[[from.path, from.lineno]].add?([name, self_class])

  # What is reached by send, super, an alias or an operator is not written on the calling line.
  spelt = /(?<![\w@:"'])#{Regexp.escape(name)}(?![\w?!:])/
  next unless name.match?(/\A\w+[?!]?\z/) && lines[call.path][call.lineno - 1].match?(/def (\w+\.)?#{spelt}/)
  next unless lines[from.path][from.lineno - 1].match?(spelt) && !lines[from.path][from.lineno - 1].match?(/^\s*def /)

  use = { Path: from.path.delete_prefix(root), Line: from.lineno }
  method = methods[[call.path, call.lineno, name]] ||= { owner: call.defined_class, Uses: Set.new }
  method[:Uses] << use
  receivers[name] << [use, self_class]
end

at_exit do # after the tests, whose own hook is registered later
  trace.disable
  definitions = methods.map do |(path, line, name), method|
    # A line means another method only if nothing that it was run on has this one, even overridden.
    related, unrelated = receivers[name].partition { |_, type| type <= method[:owner] }.map { |calls| calls.map(&:first).uniq }
    { Path: path.delete_prefix(root), Line: line, Name: name, Group: 'methods', Uses: method[:Uses].to_a, Namesakes: unrelated - related }
  end
  report.write(JSON.generate({ Definitions: definitions, ListsNamesakes: true }))
  report.flush
  exit!(0)
end

$LOAD_PATH.unshift("#{root}lib", "#{root}test")
tests = Dir[ARGV.shift]
trace.enable
tests.each do |test|
  require "#{root}#{test}"
rescue LoadError => e
  $stderr.puts "#{test} is left out: #{e.message}"
end
