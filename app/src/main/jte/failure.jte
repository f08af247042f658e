@import dev.rowcall.internal.report.html.Pages
@param String message
<%-- It may answer a request without the token, which could not fetch the style sheet. --%>
<!DOCTYPE html>
<html lang="en">
<head>
    <meta charset="utf-8">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <title>That did not work · Rowcall</title>
    <link rel="icon" href="data:,">
    <style>$unsafe{Pages.styles()}</style>
</head>
<body>
    <h1>That did not work</h1>
    <section>@template.notice(message = message)</section>
    <p><a href="/">Back to the jobs</a></p>
</body>
</html>
