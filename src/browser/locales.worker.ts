Intl.DateTimeFormat.supportedLocalesOf('ru');
close();
