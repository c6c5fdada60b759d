import { useEffect } from 'react';
import { useNavigate, useParams } from 'react-router';
import { command } from '../../client/command.ts';
import { messageOf } from '../../core/errors.ts';
import { tell } from '../shared/ask.tsx';
import { queryClient } from '../shared/data.ts';
import { NewLinkAdvice } from './ConnectNotice.tsx';
import { COMMAND_STATUS_KEY } from './use-command.ts';

/** Where the command's link leads. It goes on to the home screen, which takes its place in the history. */
export function ConnectScreen() {
  const { code = '' } = useParams();
  const navigate = useNavigate();
  useEffect(() => {
    command
      .connect(code)
      .catch((error) => void tell('This browser was not connected', <Failure error={error} />))
      .then(() => queryClient.resetQueries({ queryKey: COMMAND_STATUS_KEY }))
      .then(() => navigate('/', { replace: true }));
  }, [code, navigate]);
  return null;
}

function Failure({ error }: { error: unknown }) {
  return (
    <p role="alert">
      {messageOf(error)} <NewLinkAdvice />
    </p>
  );
}
