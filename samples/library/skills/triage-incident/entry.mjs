const SUSPECT_MINUTES = 30;
const LAST_DEPLOYMENT = `SELECT version, deployed_at FROM deployments
  WHERE service = ? AND deployed_at <= ? ORDER BY deployed_at DESC LIMIT 1`;

export async function executeSkill({ service_name, log_paths }, { skills, step, spend }) {
  if (typeof service_name !== 'string' || !Array.isArray(log_paths) || log_paths.length === 0) {
    return { success: false, error: 'Give service_name, and at least one path in log_paths' };
  }

  // The query is paid for first, so that many logs cannot crowd it out.
  spend(1);
  const firstUnpaid = log_paths.findIndex(() => !spend(1));
  const paid = firstUnpaid === -1 ? log_paths : log_paths.slice(0, firstUnpaid);
  const unread_logs = log_paths.slice(paid.length);
  const analyses = await Promise.all(paid.map((log_path) => skills['analyze-log']({ log_path: String(log_path) })));
  const failed = analyses.find(({ success }) => !success);
  if (failed) return failed;

  const [top_error] = analyses.flatMap(({ data }) => data.groups).sort((a, b) => b.count - a.count);
  step('Read the logs', { top_error });
  if (!top_error) return answer('The logs that were read show no errors', { advice: 'none', unread_logs });

  const query = { select_sql: LAST_DEPLOYMENT, bound_values: [service_name, top_error.first_time] };
  const history = await skills['query-database'](query);
  if (!history.success) return history;
  const [deployment] = history.data.rows;
  const minutes = Math.round((Date.parse(top_error.first_time) - Date.parse(deployment?.deployed_at)) / 60_000);
  const data = { top_error, deployment, unread_logs };
  return minutes <= SUSPECT_MINUTES
    ? answer(`Errors began ${minutes} minutes after version ${deployment.version}`, { advice: 'roll_back', ...data })
    : answer(`No recent deployment explains: ${top_error.message}`, { advice: 'investigate', ...data });
}

function answer(summary, data) {
  return { success: true, summary, data };
}
