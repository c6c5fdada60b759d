/** Imported for its effect wherever a user is shown why a value was refused. */
import * as z from 'zod/mini';
import english from 'zod/v4/locales/en.js';

z.config(english());
